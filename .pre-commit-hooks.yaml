- id: pairwright-check
  name: check certificates
  description: Check each certificate that the commit changes
  entry: pairwright check --quiet
  language: rust
  files: \.cert(\.gz)?$
  # pairwright uses every core itself.
  require_serial: true

- id: pairwright-audit
  name: audit claims
  description: Hold the claims in every *.claims.toml file against their certificates
  entry: pairwright audit --quiet
  args: [.]
  language: rust
  # A claim also depends on boards, pairs and certificates, which may have any name.
  always_run: true
  pass_filenames: false
