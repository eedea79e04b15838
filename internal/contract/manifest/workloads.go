package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Workload is something that runs under an account.
type Workload struct {
	Account Name
	// Images holds the last part of the name of each container's, with no tag.
	Images []string
	// Command is the last part of the name of the first container's program, or "" for the image's own.
	Command string
	// Settings holds its containers' arguments, and their variables as NAME=value.
	Settings []string
}

// Workloads returns the object itself, or those of a bundle.
func (o *Object) Workloads() []Workload {
	if o.IsWorkload() {
		return []Workload{o.workloadOf(o.content.at("spec", "template", "spec"), o.pod, o.settings)}
	}
	var found []Workload
	for _, item := range o.content.at("spec", "install", "spec", "deployments").items().at("spec", "template", "spec") {
		pod := nodes{item}
		found = append(found, o.workloadOf(pod, pod, settingsOf(pod)))
	}
	return found
}

func (o *Object) workloadOf(patched, pod nodes, all settings) Workload {
	account := cmp.Or(patched.at("serviceAccountName").text(), patched.at("serviceAccount").text(), "default")
	_, command := path.Split(pod.at("containers").items().at("command").text())
	w := Workload{Account: o.spell(account), Images: imagesOf(pod), Command: command}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		w.Settings = append(w.Settings, all[key]...)
	}
	return w
}

// imagesOf leaves out the sidecars that any workload may have.
func imagesOf(pod nodes) []string {
	var images []string
	for _, image := range pod.at("containers").items().at("image").texts() {
		image, _, _ = strings.Cut(image, "@")
		image, _, _ = strings.Cut(path.Base(image), ":")
		if !strings.HasSuffix(image, "rbac-proxy") {
			images = append(images, image)
		}
	}
	return images
}

var (
	electionFlag = regexp.MustCompile(`(?i)^-*((enable|disable)[-_])?leader[-_]?elect(ion)?([-_]enabled?)?(=(\w+))?$`)
	onOrOff      = regexp.MustCompile(`(?i)^-*([\w.-]+)=(.*=)?(true|false|on|off|0|1)$|^--?((?:en|dis)able[\w-]*)$`)
	// isPlumbing finds the switches that every operator has, and that start no controller.
	isPlumbing = regexp.MustCompile(`(?i)leader|metrics|http2|zap|log|probe|pprof|^v$`).MatchString
)

// Elects says whether its settings turn leader election on, or off. The last one counts.
func (w Workload) Elects() (isOn, isSet bool) {
	for _, setting := range w.Settings {
		if parts := electionFlag.FindStringSubmatch(setting); parts != nil {
			given, err := strconv.ParseBool(cmp.Or(parts[6], "true"))
			isOn, isSet = err == nil && given != strings.EqualFold(parts[2], "disable"), true
		}
	}
	return isOn, isSet
}

// Switches returns the settings that turn something on or off, by their names.
func (w Workload) Switches() map[string]string {
	found := map[string]string{}
	for _, setting := range w.Settings {
		if parts := onOrOff.FindStringSubmatch(setting); parts != nil && !isPlumbing(parts[1]+parts[4]) {
			found[parts[1]+parts[4]] = setting
		}
	}
	return found
}

// settings holds a pod's by what a patch replaces as one: a container's arguments, or one of its variables.
type settings map[string][]string

func settingsOf(pod nodes) settings {
	found := settings{}
	for _, item := range pod.at("containers").items() {
		container := nodes{item}
		name := container.at("name").text()
		for _, list := range []string{"command", "args"} {
			if given := container.at(list); len(given) > 0 {
				found[name+"/"+list] = given.texts()
			}
		}
		for _, variable := range container.at("env").items() {
			found[name+"/env/"+nodes{variable}.at("name").text()] = []string{settingOf(variable)}
		}
	}
	return found
}

// settingOf spells an argument or a variable.
func settingOf(node *yaml.Node) string {
	if node.Kind == yaml.ScalarNode {
		return node.Value
	}
	return nodes{node}.at("name").text() + "=" + nodes{node}.at("value").text()
}

var settingPath = regexp.MustCompile(`/containers/[^/]+/(args|env)(/[^/]+)?$`)

// Configured returns a workload with the settings of a patch, which is a partial object or a list of operations.
func (o *Object) Configured(patch *yaml.Node) *Object {
	changed := *o
	changed.settings = settings{}
	maps.Copy(changed.settings, o.settings)
	maps.Copy(changed.settings, settingsOf(nodes{patch}.at("spec", "template", "spec")))
	for _, item := range (nodes{patch}).items() {
		operation := nodes{item}
		target := settingPath.FindStringSubmatch(operation.at("path").text())
		if target == nil {
			continue
		}
		// Positions are not kept, so no argument is sure to outlast the loss of one.
		if isAdded := operation.at("op").text() == "add" && target[2] != ""; !isAdded && target[1] == "args" {
			maps.DeleteFunc(changed.settings, func(key string, _ []string) bool { return strings.HasSuffix(key, "/args") })
		}
		key := fmt.Sprintf("~%03d/%s", len(changed.settings), target[1]) // it sorts after those that are there
		for _, added := range operation.at("value").items() {
			changed.settings[key] = append(changed.settings[key], settingOf(added))
		}
	}
	return &changed
}
