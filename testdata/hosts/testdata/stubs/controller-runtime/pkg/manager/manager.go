package manager

import "sigs.k8s.io/controller-runtime/pkg/cluster"

type Manager interface{ cluster.Cluster }
