/** The benchmark's command line. */
@NullMarked
package io.hdstore.benchmarks;

import org.jspecify.annotations.NullMarked;
