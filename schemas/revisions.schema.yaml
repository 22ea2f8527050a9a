# One row for each revision. Its `was` is a row of the counts schema.
schema_type: dataframe
name: revisions
columns:
  date:
    description: write the day of the change, for example 2025-01-31
    nullable: false
  changed:
    description: list what changed, for example [rule, warnings]
    nullable: false
  reason:
    description: say why the study's past was changed
    nullable: false
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
