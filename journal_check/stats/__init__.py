"""Tables, metrics, intervals and written figures, in exact arithmetic and without pandas."""
