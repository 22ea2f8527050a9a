"""Runs the Pandera schemas, and turns their failures into faults."""
