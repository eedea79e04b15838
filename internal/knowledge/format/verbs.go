// Package format finds the verbs in a printf format.
package format

import (
	"regexp"
	"strconv"
	"strings"
)

// Verb is one conversion in a format.
type Verb struct {
	Letter byte
	// Operand is the index of the value converted, counted from 0.
	Operand int
	// Start and End delimit the verb in the format.
	Start, End int
}

var verbPattern = regexp.MustCompile(`%[-+# 0]*[\d.*]*(?:\[(\d+)\])?[a-zA-Z%]`)

// Verbs returns the verbs of a format that take an operand.
func Verbs(format string) []Verb {
	var verbs []Verb
	operand := 0
	for _, match := range verbPattern.FindAllStringSubmatchIndex(format, -1) {
		start, end := match[0], match[1]
		if format[end-1] == '%' {
			continue
		}
		operand += strings.Count(format[start:end], "*")
		if match[2] >= 0 {
			if index, err := strconv.Atoi(format[match[2]:match[3]]); err == nil {
				operand = index - 1
			}
		}
		verbs = append(verbs, Verb{Letter: format[end-1], Operand: operand, Start: start, End: end})
		operand++
	}
	return verbs
}
