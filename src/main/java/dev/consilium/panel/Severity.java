package dev.consilium.panel;

/** How much a finding matters, least first. */
public enum Severity {
  MINOR,
  MAJOR,
  BLOCKING
}
