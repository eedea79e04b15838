# A sample for each kind in the table.
#
#   version  the API version, if not v1
#   object   a valid object, without its type and name. $NAME stands for a name that no other test uses
#   awaits   a condition to wait for after a create
#   probes   by Go field path, merge patches that try to change the field:
#     from      prepares the object, so that the field is set
#     to        is the update
#     onCreate  is what else a create needs to accept the changed value
#
# An update must fail to change the field exactly if the table calls it immutable.
# So the probe of a field that the table leaves out shows why it does.

Pod:
  object:
    spec: &pod {containers: [{name: a, image: a, command: [a]}]}
  probes:
    Spec.RestartPolicy: {to: {spec: {restartPolicy: Never}}}
    Spec.Containers.Command: {to: {spec: {containers: [{name: a, image: a, command: [b]}]}}}
    Spec.ServiceAccountName:
      from: {spec: {serviceAccountName: a}}
      to: {spec: {serviceAccountName: b}}
    # A pod that has a scheduling gate can still narrow this, and its node affinity.
    Spec.NodeSelector:
      from: {spec: {nodeSelector: {a: a}}}
      to: {spec: {nodeSelector: {b: b}}}
    Spec.Containers.Image:
      to: {spec: {containers: [{name: a, image: b, command: [a]}]}}
    Spec.InitContainers.Image:
      from: {spec: {initContainers: [{name: init, image: a}]}}
      to: {spec: {initContainers: [{name: init, image: b}]}}
    Spec.ActiveDeadlineSeconds:
      from: {spec: {activeDeadlineSeconds: 60}}
      to: {spec: {activeDeadlineSeconds: 30}}
    Spec.Tolerations:
      from: {spec: {tolerations: [{operator: Exists}]}}
      to: {spec: {tolerations: [{operator: Exists}, {key: a, operator: Exists}]}}
    Spec.SchedulingGates:
      from: {spec: {schedulingGates: [{name: a}, {name: b}]}}
      to: {spec: {schedulingGates: [{name: b}]}}

# The server allocates low addresses and ports last, so those below are free.
# A change of type can still clear these fields, and one to dual stack can add an address.
Service:
  object: {spec: {ports: [{port: 80}]}}
  probes:
    Spec.ClusterIP: {to: {spec: {clusterIP: 10.0.0.10}}}
    Spec.ClusterIPs: {to: {spec: {clusterIP: 10.0.0.11, clusterIPs: [10.0.0.11]}}}
    # A headless service can change its family.
    Spec.IPFamilies:
      from: {spec: {clusterIP: None, ipFamilyPolicy: SingleStack, ipFamilies: [IPv4]}}
      to: {spec: {ipFamilies: [IPv6]}}
    Spec.LoadBalancerClass:
      from: {spec: {type: LoadBalancer, loadBalancerClass: example.com/a}}
      to: {spec: {loadBalancerClass: example.com/b}}
    Spec.HealthCheckNodePort:
      from: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}
      to: {spec: {healthCheckNodePort: 30001}}

Node:
  object: {spec: {podCIDR: 10.1.0.0/24, podCIDRs: [10.1.0.0/24], providerID: a}}
  probes:
    Spec.PodCIDR: {to: {spec: {podCIDR: 10.2.0.0/24}}}
    Spec.PodCIDRs: {to: {spec: {podCIDR: 10.2.0.0/24, podCIDRs: [10.2.0.0/24]}}}
    Spec.ProviderID: {to: {spec: {providerID: b}}}

Namespace: {}

PersistentVolumeClaim:
  object:
    spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  probes:
    Spec.AccessModes: {to: {spec: {accessModes: [ReadWriteMany]}}}
    Spec.VolumeMode: {to: {spec: {volumeMode: Block}}}
    Spec.Selector:
      from: {spec: {selector: {matchLabels: {a: a}}}}
      to: {spec: {selector: {matchLabels: {a: b}}}}
    Spec.VolumeName:
      from: {spec: {volumeName: a}}
      to: {spec: {volumeName: b}}
    Spec.StorageClassName:
      from: {spec: {storageClassName: a}}
      to: {spec: {storageClassName: b}}
    # These two must agree.
    Spec.DataSource: &source
      from: {spec: {dataSource: {kind: PersistentVolumeClaim, name: a}}}
      to: {spec: {dataSource: {name: b}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}}}
    Spec.DataSourceRef: *source

PersistentVolume:
  object: {spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: example.com, volumeHandle: a}}}
  probes:
    Spec.PersistentVolumeSource: {to: {spec: {csi: {volumeHandle: b}}}}
    Spec.VolumeMode: {to: {spec: {volumeMode: Block}}}
    Spec.NodeAffinity:
      from: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}}
      to: {spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: b, operator: Exists}]}]}}}}

ResourceQuota:
  object: {spec: {scopes: [Terminating]}}
  probes:
    Spec.Scopes: {to: {spec: {scopes: [NotTerminating]}}}

ConfigMap:
  probes:
    # False counts as not set: it can become true.
    Immutable: &immutable {from: {immutable: true}, to: {immutable: false}}

Secret:
  probes:
    Type: {to: {type: example.com/other}}
    Immutable: *immutable

ServiceAccount: {}
Endpoints: {}
LimitRange: {}

Deployment: &workload
  object: &selecting
    spec:
      selector: {matchLabels: {a: a}}
      template: {metadata: {labels: {a: a, b: b}}, spec: *pod}
  probes:
    Spec.Selector: &selector {to: {spec: {selector: {matchLabels: {b: b}}}}}

DaemonSet: *workload
ReplicaSet: *workload

StatefulSet:
  object: *selecting
  probes:
    Spec.Selector: *selector
    Spec.PodManagementPolicy: {to: {spec: {podManagementPolicy: Parallel}}}
    Spec.RevisionHistoryLimit: {to: {spec: {revisionHistoryLimit: 3}}}
    Spec.ServiceName:
      from: {spec: {serviceName: a}}
      to: {spec: {serviceName: b}}
    Spec.VolumeClaimTemplates:
      from: {spec: {volumeClaimTemplates: [{metadata: {name: a}, spec: *claim}]}}
      to: {spec: {volumeClaimTemplates: [{metadata: {name: b}, spec: *claim}]}}

ControllerRevision:
  object: {revision: 1, data: {a: a}}
  probes:
    Data: {to: {data: {a: b}}}

Job:
  object: &job
    spec: {completions: 2, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}
  probes:
    # An indexed job can still change this together with its parallelism.
    Spec.Completions: {to: {spec: {completions: 3}}}
    Spec.CompletionMode: {to: {spec: {completionMode: Indexed}}}
    # A suspended job that never ran can still change its template's metadata and scheduling.
    Spec.Template.Spec.Containers.Image: {to: {spec: {template: {spec: {containers: [{name: a, image: b}]}}}}}
    Spec.Parallelism: {to: {spec: {parallelism: 2}}}
    Spec.Suspend: {to: {spec: {suspend: true}}}
    Spec.BackoffLimit: {to: {spec: {backoffLimit: 1}}}
    Spec.PodReplacementPolicy: {to: {spec: {podReplacementPolicy: Failed}}}
    Spec.ActiveDeadlineSeconds:
      from: {spec: {activeDeadlineSeconds: 30}}
      to: {spec: {activeDeadlineSeconds: 60}}
    Spec.TTLSecondsAfterFinished:
      from: {spec: {ttlSecondsAfterFinished: 30}}
      to: {spec: {ttlSecondsAfterFinished: 60}}
    Spec.MaxFailedIndexes:
      from: {spec: {completionMode: Indexed, backoffLimitPerIndex: 1, maxFailedIndexes: 1}}
      to: {spec: {maxFailedIndexes: 2}}

CronJob:
  object: {spec: {schedule: "@daily", jobTemplate: *job}}

HorizontalPodAutoscaler:
  version: v2
  object: {spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}

PodDisruptionBudget: {}

Ingress:
  object: {spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}

IngressClass:
  object: {spec: {controller: example.com/a}}
  probes:
    Spec.Controller: {to: {spec: {controller: example.com/b}}}

NetworkPolicy: {}

EndpointSlice:
  object: {addressType: IPv4}
  probes:
    AddressType: {to: {addressType: IPv6}}

Role: {}
ClusterRole: {}

RoleBinding: &binding
  object: {roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}}
  probes:
    RoleRef: {to: {roleRef: {name: b}}}

ClusterRoleBinding: *binding

Lease: {}

PriorityClass:
  object: {value: 1}
  probes:
    Value: {to: {value: 2}}
    PreemptionPolicy: {to: {preemptionPolicy: Never}}

RuntimeClass:
  object: {handler: a}
  probes:
    Handler: {to: {handler: b}}

StorageClass:
  object: {provisioner: example.com/a, parameters: {a: a}}
  probes:
    Provisioner: {to: {provisioner: example.com/b}}
    Parameters: {to: {parameters: {a: b}}}
    ReclaimPolicy: {to: {reclaimPolicy: Retain}}
    VolumeBindingMode: {to: {volumeBindingMode: WaitForFirstConsumer}}

CSIDriver:
  probes:
    Spec.AttachRequired: {to: {spec: {attachRequired: false}}}
    Spec.VolumeLifecycleModes: {to: {spec: {volumeLifecycleModes: [Ephemeral]}}}

# Without webhooks, so that the server calls nothing.
MutatingWebhookConfiguration: {}
ValidatingWebhookConfiguration: {}

CertificateSigningRequest:
  object:
    spec:
      signerName: example.com/a
      usages: [client auth]
      expirationSeconds: 600
      # Any well-formed request will do. This one is for CN=a.
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBSlhmY2IxTGtmK0U4cWpXUmsvQwoxVEMwMEZxWm5takQrNDBySkxIeFpZVzhvQUF3QlFZREsyVndBMEVBak1GY0p0ZXhxUFVUSE9TbVY4ZCsxOW5WCmN2c0JPazdiS3FmWllUTjVLNGJDdTdKWXEyVVV1QTBOU1o4UnVxNkhwU2FKUTVvbXJwcEhvd3dOVTV1dUJBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  probes:
    Spec.SignerName: {to: {spec: {signerName: example.com/b}}}
    Spec.Usages: {to: {spec: {usages: [server auth]}}}
    Spec.ExpirationSeconds: {to: {spec: {expirationSeconds: 1200}}}

CustomResourceDefinition:
  # Until then, its scope and kind can change.
  awaits: Established
  object:
    metadata: {name: things.$NAME.example.com}
    spec:
      group: $NAME.example.com
      scope: Namespaced
      names: {plural: things, singular: thing, kind: Thing}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  probes:
    Spec.Scope: {to: {spec: {scope: Cluster}}}
    Spec.Names.Kind: {to: {spec: {names: {kind: Other}}}}
    Spec.Group:
      to: {spec: {group: $NAME.example.org}}
      onCreate: {metadata: {name: things.$NAME.example.org}}
    Spec.Names.Plural:
      to: {spec: {names: {plural: others}}}
      onCreate: {metadata: {name: others.$NAME.example.com}}
