/** Connections: TLS, the greeting, keep-alives and the threads that serve them. */
@NullMarked
package io.hdstore.adapters.fhdwp.link;

import org.jspecify.annotations.NullMarked;
