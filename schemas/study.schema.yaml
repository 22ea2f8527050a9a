# One row: the journal. A column is named after the key that it holds, and any key may be added.
# In every schema here, a check's title is the finding that it raises and its description
# the message. A column's description is the hint.
schema_type: dataframe
name: study
columns:
  event.definition:
    description: say what counts as an event, so that someone else could label a case
    nullable: false
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
  rule.definition:
    description: say when the rule warns, or delete the definition
    nullable: true
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
  data.path:
    description: name the file of labelled cases, relative to the journal
    nullable: false
  coverage.population:
    description: say which cases should exist, for example every admission in 2024
    nullable: false
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
  coverage.expected:
    description: write how many cases should exist, as digits, for example 9405 or 9_405
    nullable: true
    checks:
      journal_count:
        most: 1_000_000_000_000_000
        options: {title: invalid-field, description: is not a whole number from 0 to 10^15}
  gaps:
    description: 'list the cases that are in none of the four cells, or write "gaps: []"'
    nullable: false
  counts:
    description: write tp, fn, fp, tn and total; "journal-check update" writes them
    nullable: true
  coverage.every:
    nullable: true
  groups:
    nullable: true
checks:
  - key: coverage.expected
    unless: coverage.every
    options: {check_name: journal_present_unless, title: missing-field, description: is missing}
  - key: counts
    unless: groups
    options: {check_name: journal_present_unless, title: missing-field, description: is missing}
