"""The same job done with other tools. Each script prints tp, fn, fp, tn and the holes."""
