/** Writes on their way to a proxy, a controller or a storage node. */
@NullMarked
package io.hdstore.adapters.fhdwp.writes;

import org.jspecify.annotations.NullMarked;
