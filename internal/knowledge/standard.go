package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

var (
	encoders      = in("encoding/json", "sigs.k8s.io/yaml", kube.Machinery+"/pkg/util/json")
	mapPackages   = in("maps", "golang.org/x/exp/maps")
	slicePackages = in("slices", "golang.org/x/exp/slices", "k8s.io/utils/strings/slices")
)

// standardLibrary is Go's own, with the packages that mirror parts of it.
var standardLibrary = []row{
	{in: mapPackages, funcs: "Keys Values All", call: Call{Op: MapKeys}},
	{in: mapPackages, funcs: "Equal", call: Call{Op: Equal}},
	{in: mapPackages, funcs: "EqualFunc", call: Call{Op: Equal, TakesFunc: true}},
	{in: mapPackages, funcs: "Copy Insert", call: Call{Op: CopyMap}},
	{in: mapPackages, funcs: "Clone", call: Call{Op: CloneMap, KeepsNil: true}},
	{in: mapPackages, funcs: "Collect", call: Call{Op: CloneMap}},
	{in: mapPackages, funcs: "DeleteFunc", call: Call{Op: PruneMap}},

	{in: slicePackages, funcs: "Contains", call: Call{Op: Contains}},
	{in: slicePackages, funcs: "Sort SortFunc SortStableFunc", call: Call{Op: Sort}},
	{in: slicePackages, funcs: "Clone Concat AppendSeq", call: Call{Op: CloneList}},
	{in: slicePackages, funcs: "Delete DeleteFunc Compact CompactFunc Replace", call: Call{Op: EditList}},
	{in: slicePackages, funcs: "ContainsFunc IndexFunc", call: Call{Op: Search}},
	{in: slicePackages, funcs: "All Backward Values", call: Call{Op: Iterate}},
	{in: slicePackages, funcs: "Collect Clip Grow", call: Call{Op: Same}},
	{in: slicePackages, funcs: "Reverse", call: Call{Op: Change}},
	{in: in("sort"), funcs: "Strings Ints Float64s Slice SliceStable Sort Stable", methods: "Sort", call: Call{Op: Sort}},

	{in: in("sync"), methods: "Do", call: Call{Op: Run, Callback: Last}},
	{in: in("sync"), funcs: "OnceFunc OnceValue OnceValues", call: Call{Op: Same}},
	{in: in("sync"), methods: "Go", call: Call{Op: Spawn, Callback: Last}},
	{in: in("sync/atomic"), methods: "Add Store", funcs: "AddInt32 AddInt64 AddUint32 AddUint64", when: isOfNumberOrBool, call: Call{Op: SetAtomic}},
	{in: in("sync/atomic"), methods: "Load", funcs: "LoadInt32 LoadInt64 LoadUint32 LoadUint64", when: isOfNumberOrBool, call: Call{Op: LoadAtomic}},
	{in: in("time", "context"), funcs: "AfterFunc", call: Call{Op: Spawn, Callback: Last}},
	{in: in("sync"), methods: "Wait Lock Unlock RLock RUnlock Add Done", call: Call{Op: Pure}},

	{in: encoders, funcs: "Marshal", call: Call{Op: Encode}},
	{in: encoders, funcs: "Unmarshal", call: Call{Op: Decode, Object: 1}},
	{in: in("strings"), funcs: "Join", call: Call{Op: JoinText}},
	{in: in("strings", "bytes"), methods: "String", call: Call{Op: JoinText}},
	{in: in("bytes"), methods: "Bytes", call: Call{Op: JoinText}},
	{in: in("strings", "bytes"), methods: "Write WriteString", call: Call{Op: WriteText}},
	{in: in("fmt"), funcs: "Fprint Fprintf Fprintln", call: Call{Op: WriteText}},

	{in: in("fmt"), funcs: "Errorf", call: Call{Op: Errorf}},
	{in: in("fmt"), funcs: "Scan* Sscan* Fscan*", call: Call{Op: Unknown}},
	{in: in("os"), funcs: "Exit", call: Call{Op: Exit}},
	{in: in("reflect"), funcs: "DeepEqual", call: Call{Op: Equal}},
	{in: in("reflect"), funcs: "ValueOf", call: Call{Op: Unknown, Reflects: true}},
	{in: in("strings"), funcs: "Contains HasPrefix HasSuffix", call: Call{Op: SearchText}},
	{in: in("time"), funcs: "Sleep After", call: Call{Op: Pure, Pauses: true}},
	{in: in("time"), methods: "IsZero", call: Call{Op: IsZero}},

	{in: in(
		"bytes", "cmp", "context", "crypto/...", "errors", "fmt", "hash/...", "maps", "math/...", "net/url", "os/...", "path/...",
		"reflect", "regexp/...", "slices", "sort", "strconv", "strings", "time/...", "golang.org/x/exp/...",
	), members: "*", call: Call{Op: Pure}},
	{in: in("encoding/hex", "encoding/base32", "encoding/base64", "encoding/pem"), members: "EncodeTo*", call: Call{Op: Pure}},
	{in: in("encoding/..."), members: queries, call: Call{Op: Pure}},
}

func isOfNumberOrBool(m method) bool {
	if m.receiver == nil {
		return true
	}
	name := kube.ShortName(kube.TypeName(m.receiver))
	return name != "Value" && name != "Pointer"
}
