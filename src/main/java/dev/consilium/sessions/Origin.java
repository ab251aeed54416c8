package dev.consilium.sessions;

/**
 * Who made a consultation. An MCP client may read only its own kind, unless the user allows more.
 */
public enum Origin {
  USER,
  MCP
}
