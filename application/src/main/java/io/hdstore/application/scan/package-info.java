/** Runs scans over blocks on all cores. */
@NullMarked
package io.hdstore.application.scan;

import org.jspecify.annotations.NullMarked;
