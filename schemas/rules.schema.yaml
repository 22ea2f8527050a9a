# One row for each of the other rules. Their counts are rows of the counts schema.
schema_type: dataframe
name: rules
columns:
  definition:
    description: say when the rule warns, or delete the definition
    nullable: true
    checks:
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
