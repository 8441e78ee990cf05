/** Named users, their secrets, and who a door lets in. */
@NullMarked
package io.hdstore.application.access;

import org.jspecify.annotations.NullMarked;
