# One row for each case. The reader never drops or coerces a cell: what it cannot place,
# it passes on as "other" or as no value, and these checks decide.
schema_type: dataframe
name: cases
columns:
  # Each label is "yes", "no", "unknown" or "other". Label 0 is the event's.
  "label \\d+":
    regex: true
    nullable: true
    checks:
      not_equal_to:
        value: other
        options: {title: invalid-value, n_failure_cases: 1}
  # The columns that `where` and `series` compare with words or numbers.
  "selector \\d+":
    regex: true
    required: false
    nullable: true
    checks:
      not_equal_to:
        value: other
        options: {title: invalid-value, n_failure_cases: 1}
  time:
    required: false
    nullable: true
    checks:
      journal_filled:
        options: {title: invalid-value, n_failure_cases: 1, ignore_na: false}
  id:
    required: false
    nullable: true
    checks:
      journal_filled:
        options: {title: invalid-value, n_failure_cases: 1, ignore_na: false}
      journal_no_repeats:
        options: {title: duplicate-case, n_failure_cases: 1, ignore_na: false}
checks:
  journal_has_rows:
    options: {title: no-cases, description: has a header but no cases}
