package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

const (
	getters = "GetName GetGenerateName GetNamespace GetUID GetResourceVersion GetGeneration GetCreationTimestamp " +
		"GetDeletionTimestamp GetLabels GetAnnotations GetFinalizers GetOwnerReferences GetManagedFields GetSelfLink GetDeletionGracePeriodSeconds"
	setters = "SetName SetGenerateName SetNamespace SetUID SetResourceVersion SetGeneration SetCreationTimestamp " +
		"SetDeletionTimestamp SetLabels SetAnnotations SetFinalizers SetOwnerReferences SetManagedFields SetSelfLink SetDeletionGracePeriodSeconds"
	// queries start the names of what only looks at its arguments, in libraries that keep to Go's conventions.
	queries = "Get* Is* Has* Find* New* Nested* String* Marshal* Equal* Now* Before* Delete* " +
		"GroupVersion* LabelSelector* MetaNamespaceKey* SplitMeta*"

	anyMachinery = kube.Machinery + "/..."
	metaHelpers  = kube.Machinery + "/pkg/api/meta"
)

// machinery is k8s.io/apimachinery, and the methods that its generators write.
var machinery = []row{
	{in: in(kube.Machinery + "/pkg/runtime"), methods: "Default"}, // it may fill in anything
	{methods: "DeepCopy DeepCopyObject", when: shaped(0, 1), call: Call{Op: DeepCopy}},
	{methods: "DeepCopyInto", when: shaped(1, 0), call: Call{Op: DeepCopyInto, Object: 1}},
	{in: in(anyMachinery), methods: "DeepEqual", when: shaped(2, 1), call: Call{Op: Equal, Object: 1}},
	{in: in(anyMachinery), methods: "DeepDerivative", when: shaped(2, 1), call: Call{Op: Equal, Object: 1, Lopsided: true}},
	{in: in(anyMachinery), methods: "ToUnstructured", call: Call{Op: ToUnstructured, Object: 1}},
	{in: in(anyMachinery), methods: "FromUnstructured FromUnstructuredWithValidation", call: Call{Op: FromUnstructured, Object: 2}},
	{in: in(kube.Machinery + "/pkg/util/strategicpatch"), funcs: "CreateTwoWayMergePatch", call: Call{Op: DiffEncoded}},
	{in: in(anyMachinery), methods: "GetObjectKind", call: Call{Op: Same}},
	{in: in(kube.MetaPackage, kube.SchemaPackage), methods: "GroupVersionKind", call: Call{Op: Pure, GivesKind: true}},
	{in: in(kube.MetaPackage, kube.SchemaPackage), methods: "SetGroupVersionKind", call: Call{Op: Change, OnMeta: true, Field: kube.TypeMeta}},

	{in: in(kube.UnstructuredPackage), methods: "GetLabels GetAnnotations", call: Call{Op: Pure}}, // they return copies
	{methods: getters, when: isAccessor, call: Call{Op: GetField}},
	{methods: setters, when: isAccessor, call: Call{Op: SetField}},
	{in: in(kube.UnstructuredPackage), members: "Set* Remove*", call: Call{Op: Change}},
	{in: in(kube.MetaPackage), methods: "IsZero", call: Call{Op: IsZero}},
	{in: in(kube.MetaPackage), methods: "GetObjectMeta", call: Call{Op: Same}},
	{in: in(kube.MetaPackage), funcs: "SetMetaDataLabel", call: Call{Op: SetKey, OnMeta: true, Field: "Labels"}},
	{in: in(kube.MetaPackage), funcs: "SetMetaDataAnnotation", call: Call{Op: SetKey, OnMeta: true, Field: "Annotations"}},

	{in: in(metaHelpers), funcs: "Accessor CommonAccessor ListAccessor", call: Call{Op: Same}},
	{in: in(metaHelpers), funcs: "ExtractList", call: Call{Op: ListItems}},
	{in: in(metaHelpers), funcs: "EachListItem", call: Call{Op: ListItems, Callback: Last}},
	{in: in(metaHelpers), funcs: "SetList", call: Call{Op: Change}},
	{in: in(metaHelpers), methods: "Set*", when: shaped(2, 1), call: Call{Op: Change, Object: 1}},
	{in: in(metaHelpers), members: "LenList AsPartialObjectMetadata APIVersion Kind Name Namespace UID", call: Call{Op: Pure}},
	{in: in(metaHelpers), funcs: "FindStatusCondition", call: Call{Op: Element}},
	{in: in(metaHelpers), funcs: "SetStatusCondition RemoveStatusCondition", call: Call{Op: Change}},
	{in: in(metaHelpers), funcs: "IsNoMatchError", call: Call{Op: IsOtherError}},
	{in: in(kube.Machinery + "/pkg/labels"), funcs: "Equals", call: Call{Op: Equal}},
	{in: in(kube.Machinery + "/pkg/labels"), funcs: "Merge", call: Call{Op: CloneMap}},

	{in: in(kube.ErrorsPackage), funcs: "IsConflict", call: Call{Op: IsConflict}},
	{in: in(kube.ErrorsPackage), funcs: "IsNotFound", call: Call{Op: IsNotFound}},
	{in: in(kube.ErrorsPackage), funcs: "ReasonForError", call: Call{Op: SearchText}},
	{in: in(kube.ErrorsPackage), members: "Is* Has*", call: Call{Op: IsOtherError}},
	{in: in(kube.ErrorsPackage), funcs: "StatusCause SuggestsClientDelay", call: Call{Op: Pure}},
	{in: in(kube.Machinery + "/pkg/util/wait"), funcs: "Interrupted", call: Call{Op: IsOtherError}},
	{in: in(kube.ErrorsPackage), funcs: "NewConflict", call: Call{Op: NewConflict}},
	{in: in(kube.ErrorsPackage), members: "New*", call: Call{Op: NewError}},
	{in: in(kube.Machinery + "/pkg/util/errors"), methods: "Errors", call: Call{Op: Disaggregate}},
	{in: in(kube.Machinery + "/pkg/util/errors"), funcs: "Flatten", call: Call{Op: Same}},
	{in: in(kube.Machinery + "/pkg/util/errors"), funcs: "Reduce", call: Call{Op: Reduce}},
	{in: in(setsPackage, "k8s.io/utils/set"), methods: "UnsortedList", call: Call{Op: MapKeys}},
	{in: in(kube.Machinery + "/pkg/util/errors"), funcs: "NewAggregate", call: Call{Op: Aggregate}},
	{in: in(kube.Machinery + "/pkg/util/runtime"), funcs: "HandleError*", call: Call{Op: LogError}},
	{in: in(kube.Machinery + "/pkg/util/wait"), members: "Poll* ExponentialBackoff*", call: Call{Op: Poll, Callback: Last}},
	{in: in(kube.Machinery + "/pkg/util/wait"), methods: "Start StartWithChannel StartWithContext", call: Call{Op: Spawn, Callback: Last}},

	{in: in(kube.Machinery + "/pkg/runtime"), funcs: "NewScheme", call: Call{Op: NewScheme}},
	{in: in(kube.Machinery + "/pkg/runtime"), methods: "ObjectKinds", call: Call{Op: Pure}},
	{in: in(kube.Machinery + "/pkg/runtime"), methods: "AddKnownTypes AddKnownTypeWithName AddUnversionedTypes", call: Call{Op: AddKnownTypes}},
	{in: in(kube.MetaPackage), funcs: "AddToGroupVersion", call: Call{Op: Pure}},
	{in: in(kube.MetaPackage), funcs: "NewControllerRef", call: Call{Op: Pure, Verb: Controls}},
	{funcs: "*", when: onlyTakesScheme, call: Call{Op: AddToScheme}},
	{funcs: "AddToScheme", call: Call{Op: AddToScheme}},
	{methods: "AddToScheme", when: takesScheme, call: Call{Op: AddToScheme, Object: 1}},

	{in: in(
		kube.FieldsPackage, kube.Machinery+"/pkg/labels/...", kube.Machinery+"/pkg/types/...", kube.Machinery+"/pkg/util/sets/...",
		kube.Machinery+"/pkg/util/intstr/...", kube.Machinery+"/pkg/api/resource/...", kube.SchemaPackage,
		kube.Machinery+"/pkg/api/validation/...", kube.Machinery+"/pkg/conversion/...", kube.Machinery+"/third_party/forked/golang/reflect/...",
	), members: "*", call: Call{Op: Pure}},
	{in: in("k8s.io/..."), members: queries, call: Call{Op: Pure}},
}
