/** Timing loads and queries, and checking that the answers agree. */
@NullMarked
package io.hdstore.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
