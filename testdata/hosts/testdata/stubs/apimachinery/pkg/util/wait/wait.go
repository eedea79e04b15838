package wait

import "time"

func Jitter(delay time.Duration, _ float64) time.Duration { return delay }
