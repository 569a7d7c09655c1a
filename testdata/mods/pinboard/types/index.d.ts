export type PinboardPin = { text: string; by: string; at: number };

export type Pinboard = {
  add: (pin: { text: string }) => Promise<PinboardPin>;
  list: () => Promise<PinboardPin[]>;
  scope: () => Promise<string>;
};

declare module 'claude-code' {
  interface EngineInterface {
    pinboard: Pinboard;
  }
}
