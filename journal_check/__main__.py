from journal_check.cli.process import run

run()
