- id: reconcilelint
  name: reconcilelint
  description: Find the bugs that Kubernetes reconcilers keep having.
  language: golang
  entry: reconcilelint
  # Roles, CRDs, charts, the configuration and the baseline all decide findings.
  files: (\.(go|ya?ml|json|tpl)|go\.(mod|work)|Kustomization)$
  # A change in one file can cause a finding in another.
  pass_filenames: false
