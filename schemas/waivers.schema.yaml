# One row for each check under `ignore`.
schema_type: dataframe
name: waivers
columns:
  reason:
    description: say why this check does not apply to the study
    nullable: true
    checks:
      journal_filled:
        options: {title: invalid-field, description: has no reason, ignore_na: false}
      journal_real_text:
        options: {title: placeholder-text, description: is a placeholder}
