/** The engines under test, and how each is started, loaded and reached. */
@NullMarked
package io.hdstore.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
