/** One way of asking the system how long ago the last key or mouse movement was. */
export interface IdleSource {
  readonly name: string;
  /** Seconds. Throws, with the cause as its message, when it has no answer. */
  readonly read: () => number | Promise<number>;
  /** Frees whatever `read` has started. A later `read` starts it again. */
  readonly release?: () => void;
}

/** Under Wayland, X11 sees only its own windows, and would call a user who types in any other idle. */
export function isWaylandSession(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.WAYLAND_DISPLAY) || env.XDG_SESSION_TYPE === 'wayland';
}
