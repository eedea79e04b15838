- id: reconcilelint
  name: reconcilelint
  description: Find the bugs that Kubernetes reconcilers keep having.
  language: golang
  entry: reconcilelint
  files: (\.go|go\.mod|\.reconcilelint\.ya?ml)$
  # A change in one file can cause a finding in another.
  pass_filenames: false
