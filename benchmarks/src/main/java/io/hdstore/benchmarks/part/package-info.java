/** The parts of the benchmark, each of which measures one thing and reports it. */
@NullMarked
package io.hdstore.benchmarks.part;

import org.jspecify.annotations.NullMarked;
