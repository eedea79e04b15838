package knowledge

import (
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Variation says why a function gives something else at each call.
type Variation string

// The variations, as messages name them.
const (
	NoVariation Variation = ""
	Clock       Variation = "the present time"
	Random      Variation = "a random value"
)

var (
	randomPackages = []string{"math/rand", "math/rand/v2", "crypto/rand", kube.Machinery + "/pkg/util/rand"}
	uuidPackages   = []string{"github.com/google/uuid", "github.com/gofrs/uuid", "github.com/pborman/uuid", kube.Machinery + "/pkg/util/uuid"}
)

// VariationOf returns that of a function or a method of a package. A generator with a seed of its own has none.
func VariationOf(pkg, name string, isMethod bool) Variation {
	switch {
	case kube.Within(pkg, "time", kube.MetaPackage, "k8s.io/utils/clock") && (name == "Now" || name == "NowMicro"):
		return Clock
	case isMethod:
	case kube.Within(pkg, randomPackages...) && !hasAnyPrefix(name, "New", "Seed", "Shuffle", "SafeEncode"):
		return Random
	case kube.Within(pkg, uuidPackages...) && hasAnyPrefix(name, "New") && !hasAnyPrefix(name, "NewSHA1", "NewMD5", "NewHash", "NewV3", "NewV5"):
		return Random
	case kube.Within(pkg, "crypto") && name == "GenerateKey":
		return Random
	case pkg == "github.com/sethvargo/go-password/password" && strings.HasSuffix(name, "Generate"):
		return Random
	}
	return NoVariation
}

// KeepsVariation reports whether what a function of a package gives, or writes to its receiver, differs whenever its arguments do.
func KeepsVariation(pkg, name string) bool {
	switch pkg {
	case "time":
		return hasAnyPrefix(name, "Add", "Format", "String", "Unix", "UTC", "Local", "In", "Marshal")
	case kube.MetaPackage:
		return hasAnyPrefix(name, "NewTime", "NewMicroTime", "String", "Rfc3339Copy", "DeepCopy")
	case "fmt":
		return hasAnyPrefix(name, "Sprint", "Append")
	case "strings", "bytes":
		return hasAnyPrefix(name, "Join", "Replace", "To", "Trim", "String", "Bytes", "Write")
	}
	isEncoder := kube.Within(pkg, "encoding", "crypto", "hash", "strconv", "math/big", "k8s.io/utils/ptr", "golang.org/x/crypto")
	return isEncoder || kube.Within(pkg, uuidPackages...)
}

// ShowsSeconds reports whether a layout of package time has those.
func ShowsSeconds(layout string) bool { return strings.Contains(layout, "05") }
