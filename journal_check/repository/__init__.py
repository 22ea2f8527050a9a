"""From paths, or the files of a commit, to the journals to check."""
