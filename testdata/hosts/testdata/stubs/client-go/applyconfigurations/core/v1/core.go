package v1

type ConfigMapApplyConfiguration struct{}

func ConfigMap(_, _ string) *ConfigMapApplyConfiguration { return &ConfigMapApplyConfiguration{} }

func (c *ConfigMapApplyConfiguration) WithData(map[string]string) *ConfigMapApplyConfiguration {
	return c
}

func (*ConfigMapApplyConfiguration) IsApplyConfiguration() {}
