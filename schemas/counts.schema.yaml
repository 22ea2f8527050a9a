# One row for each table in the journal. Text that is no number stands as infinity.
schema_type: dataframe
name: counts
columns:
  tp:
    description: write the number of events that had a warning, as digits, for example 9405
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  fn:
    description: write the number of events that had no warning, as digits, for example 9405
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  fp:
    description: write the number of warnings with no event, as digits, for example 9405
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  tn:
    description: write the number of cases with no event and no warning, as digits, for example 9405
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  total:
    description: the total is the whole group, and each of its cases is in one of the four cells
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
checks:
  - key: total
    parts: [tp, fn, fp, tn]
    options:
      check_name: journal_sum_of
      title: counts-do-not-sum
      description: is not the sum of the four cells
