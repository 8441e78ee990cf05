/** The port to the place where a node keeps its datasets. */
@NullMarked
package io.hdstore.application.store;

import org.jspecify.annotations.NullMarked;
