/** Datasets, their generated files, their queries and the literals that vary them. */
@NullMarked
package io.hdstore.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
