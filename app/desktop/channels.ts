// Apart from the contract, so that the preload script does not have to bundle the schemas.
export const CALL_CHANNEL = 'lull:call';
export const EVENT_CHANNEL = 'lull:event';
