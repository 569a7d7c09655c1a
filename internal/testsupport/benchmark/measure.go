//go:build linux

package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// A job is whole processes, of which as many run at once as there are cores.
type job [][]string

func process(command ...string) job { return job{command} }

// A sample is how long a job took, on the clock and of CPU, and the most memory that one of its processes had.
type sample struct {
	time, cpu time.Duration
	megabytes int64
}

func (j job) run() sample {
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	peaks, start := make([]int64, len(j)), time.Now()
	var cpu atomic.Int64
	for i, command := range j {
		group.Go(func() error {
			child := exec.Command(command[0], command[1:]...)
			var said strings.Builder
			child.Stderr = &said
			err := child.Run()
			// A bundle is full of type errors.
			if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || (exit.ExitCode() != 1 || command[0] != moddrift) && !slices.Contains(command, "--checkJs")) {
				return fmt.Errorf("%v: %w\n%s", command, err, said.String())
			}
			cpu.Add(int64(child.ProcessState.UserTime() + child.ProcessState.SystemTime()))
			peaks[i] = child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
			return nil
		})
	}
	check(group.Wait())
	return sample{time.Since(start), time.Duration(cpu.Load()), slices.Max(peaks)}
}

// compare runs jobs in turn, so that a busy moment slows them alike, and takes each one's median.
func compare(rounds int, jobs ...job) []sample {
	samples := make([][]sample, len(jobs))
	for range rounds {
		for i, j := range jobs {
			samples[i] = append(samples[i], j.run())
		}
	}
	medians := make([]sample, len(jobs))
	for i := range jobs {
		slices.SortFunc(samples[i], func(a, b sample) int { return int(a.time - b.time) })
		medians[i] = samples[i][rounds/2]
	}
	return medians
}

const noTarget = 0

func row(work string, ours, theirs sample, against string, target float64) {
	ratio, verdict := float64(ours.time)/float64(theirs.time), fmt.Sprintf("%.3g | yes", target)
	if target == noTarget {
		verdict = " | "
	} else if ratio > target {
		verdict = fmt.Sprintf("%.3g | **no**", target)
	}
	milliseconds := func(s sample) int64 { return s.time.Round(time.Millisecond).Milliseconds() }
	fmt.Printf("| %s | %d ms, %d MB | %s, %d ms | %.3g | %s |\n", work, milliseconds(ours), ours.megabytes, against, milliseconds(theirs), ratio, verdict)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func need[T any](value T, err error) T {
	check(err)
	return value
}

func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

func output(command ...string) string {
	child := exec.Command(command[0], command[1:]...)
	child.Stderr = os.Stderr
	return string(need(child.Output()))
}
