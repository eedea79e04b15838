---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: manager
rules:
- nonResourceURLs:
  - /metrics
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - core
  - empty
  verbs:
  - get
- apiGroups:
  - ""
  - b
  resources:
  - twogroups
  verbs:
  - get
- apiGroups:
  - a
  resources:
  - abovefuncdoc
  - abovetypedoc
  - atend
  - beforepackage
  - inpackagedoc
  - nospace
  - one;item
  - reordered
  - semicolon
  - spaces
  verbs:
  - get
- apiGroups:
  - a
  resourceNames:
  - only
  resources:
  - named
  verbs:
  - get
- apiGroups:
  - a
  resources:
  - plain
  - spaced
  verbs:
  - get
  - list
- apiGroups:
  - a
  resources:
  - trailing
  verbs:
  - get
  - list // and a comment
- apiGroups:
  - a
  - b
  resources:
  - braced
  - quoted
  verbs:
  - get
  - list
- apiGroups:
  - a.example.com
  resources:
  - sub/status
  verbs:
  - update
- apiGroups:
  - c
  resources:
  - '*'
  verbs:
  - '*'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: manager
  namespace: system
rules:
- apiGroups:
  - a
  resources:
  - namespaced
  verbs:
  - get
