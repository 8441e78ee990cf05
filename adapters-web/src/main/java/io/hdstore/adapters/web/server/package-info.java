/** An HTTP listener and what all its routes share: access, request bodies, replies and errors. */
@NullMarked
package io.hdstore.adapters.web.server;

import org.jspecify.annotations.NullMarked;
