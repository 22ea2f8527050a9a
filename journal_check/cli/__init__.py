"""The command: arguments, exit status and the crash boundary. Nothing else prints."""
