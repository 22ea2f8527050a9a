"""The Pandera schemas, shipped as `journal_check.schemas`."""
