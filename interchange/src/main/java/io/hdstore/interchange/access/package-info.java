/** The cryptography that every door shares. */
@NullMarked
package io.hdstore.interchange.access;

import org.jspecify.annotations.NullMarked;
