package output

import (
	"charm.land/glamour/v2"
	"charm.land/glamour/v2/styles"
	"github.com/fatih/color"
)

// Markdown renders a page for a terminal of some width. It sets no colours, so that any background will do.
func Markdown(page string, width int) (string, error) {
	style, isBold := styles.NoTTYStyleConfig, !color.NoColor
	style.H2.Prefix, style.H3.Prefix = "", ""
	style.Heading.Bold, style.H2.Underline = &isBold, &isBold
	if isBold {
		style.Code.BlockPrefix, style.Code.BlockSuffix, style.Code.Bold = "", "", &isBold
	}
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(style), glamour.WithWordWrap(width))
	if err != nil {
		return "", err
	}
	return renderer.Render(page)
}
