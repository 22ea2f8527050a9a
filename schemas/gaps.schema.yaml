# One row for each gap.
schema_type: dataframe
name: gaps
columns:
  kind:
    description: write absent (no row), unknown (no label) or excluded (left out on purpose)
    nullable: false
    checks:
      isin:
        allowed_values: [absent, unknown, excluded]
        options: {title: invalid-field, description: is not a kind of gap}
  cases:
    description: write how many cases the gap holds, as digits, for example 14
    nullable: false
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        or_word: unknown
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  reason:
    description: say why these cases are not counted
    nullable: false
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
  where:
    description: 'say which rows are left out, for example "where: {site: pilot}"'
    nullable: true
checks:
  - key: where
    column: kind
    equals: excluded
    options: {check_name: journal_present_if, title: missing-field, description: is missing}
