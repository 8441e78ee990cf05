/** The part that measures the doors on the HTTP port, and the console's explorer. */
@NullMarked
package io.hdstore.benchmarks.doors;

import org.jspecify.annotations.NullMarked;
