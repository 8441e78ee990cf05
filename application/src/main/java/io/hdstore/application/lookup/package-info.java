/** Lookup tables: each load is a new version, and queries read the newest. */
@NullMarked
package io.hdstore.application.lookup;

import org.jspecify.annotations.NullMarked;
