/** The built-in schemas of network flows and of their exporters. */
@NullMarked
package io.hdstore.domain.flow;

import org.jspecify.annotations.NullMarked;
