package knowledge

var (
	mapPackages   = in("maps", "golang.org/x/exp/maps")
	slicePackages = in("slices", "golang.org/x/exp/slices", "k8s.io/utils/strings/slices")
)

// standardLibrary is Go's own, with the packages that mirror parts of it.
var standardLibrary = []row{
	{in: mapPackages, funcs: "Keys Values", call: Call{Op: MapKeys}},
	{in: mapPackages, funcs: "Equal", call: Call{Op: Equal}},
	{in: mapPackages, funcs: "EqualFunc", call: Call{Op: Equal, TakesFunc: true}},
	{in: mapPackages, funcs: "Copy Insert", call: Call{Op: CopyMap}},
	{in: mapPackages, funcs: "Clone", call: Call{Op: CloneMap}},
	{in: mapPackages, funcs: "DeleteFunc", call: Call{Op: Change}},

	{in: slicePackages, funcs: "Contains", call: Call{Op: Contains}},
	{in: slicePackages, funcs: "Sort SortFunc SortStableFunc", call: Call{Op: Sort}},
	{in: slicePackages, funcs: "Clone", call: Call{Op: DeepCopy}},
	{in: slicePackages, funcs: "Collect", call: Call{Op: Same}},
	{in: slicePackages, funcs: "Reverse", call: Call{Op: Change}},
	{in: in("sort"), funcs: "Strings Ints Slice SliceStable Sort Stable", call: Call{Op: Sort}},

	{in: in("fmt"), funcs: "Errorf", call: Call{Op: Errorf}},
	{in: in("fmt"), funcs: "Scan* Sscan* Fscan*", call: Call{Op: Unknown}},
	{in: in("os"), funcs: "Exit", call: Call{Op: Exit}},
	{in: in("reflect"), funcs: "DeepEqual", call: Call{Op: Equal}},
	{in: in("reflect"), funcs: "ValueOf", call: Call{Op: Unknown}},
	{in: in("strings"), funcs: "Contains HasPrefix HasSuffix", call: Call{Op: SearchText}},
	{in: in("time"), methods: "IsZero", call: Call{Op: IsZero}},

	{in: in(
		"bytes", "cmp", "context", "crypto/...", "errors", "fmt", "hash/...", "maps", "math/...", "net/url", "os/...", "path/...",
		"reflect", "regexp/...", "slices", "sort", "strconv", "strings", "time/...", "golang.org/x/exp/...",
	), members: "*", call: Call{Op: Pure}},
	{in: in("encoding/..."), members: queries, call: Call{Op: Pure}},
}
