/** Long mixed load on one server, under which counts must reconcile and resources stay flat. */
@NullMarked
package io.hdstore.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
