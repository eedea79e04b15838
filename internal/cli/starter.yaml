# Settings for reconcilelint, in every host. Each commented line is an example.
version: 1

# What to do about a Conflict that is returned as the reconcile's error:
#   retry    report each write, and fix it by deciding again: in place, or in a quiet requeue
#   requeue  report each Reconcile, and fix it with a quiet requeue
#   allow    do not report it
conflicts: retry

# The lowest severity that fails a run: note, warning, error or never.
fail-on: warning

# The findings that you accept for now. Write it with "reconcilelint -write-baseline .reconcilelint.baseline".
# baseline: .reconcilelint.baseline

# Whether ./... includes nested modules.
# all-modules: true

# Rules, or single kinds, to turn on and off. "reconcilelint rules" lists them.
# enable: [all]
# disable: [staleretry/cached]

# severity:
#   staleupdate/returned: note

# Files and folders that get no findings, relative to this file.
# exclude: [hack, "**/legacy_*.go"]

# The files and folders with your roles and CRDs, relative to this file. By default the repository is searched.
# manifests: [config/rbac, config/crd]

# Where the package that fixes call lives, relative to go.mod. By default it goes
# where the Dockerfile's build sees it.
# helpers: internal/reconcileutil

# Your own kinds that roll pods from a template in their spec.
# workloads: [example.com/operator/api/v1.Worker]

# Labels and annotations that others put on your workloads, besides kubectl's restartedAt.
# foreign-keys: [sidecar.istio.io/status]

# Whether -fix, golangci-lint and go fix also take the unsafe fixes, whose title says what will change.
unsafe-fixes: false

# Types that the manager's client reads past its cache (DisableFor).
