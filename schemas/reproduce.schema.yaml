# One row, for a journal that has `reproduce`.
schema_type: dataframe
name: reproduce
columns:
  run:
    description: write the command that makes the cases, with {input} and {output} for its files
    nullable: false
  input.path:
    description: name the raw file that the command reads
    nullable: false
