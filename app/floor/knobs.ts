export const K = {
  indexLinks: 6, indexWords: 2, labelUsers: 5, labelShare: 0.8, datedPass: 0.3, indexPass: 0.3, labelPass: 0.4,
  reachPower: 0.15, hubLeast: 10, hubTimes: 4, hubPower: 0.25, fullWords: 10, fullPower: 1, datedFit: 0.3, indexFit: 0.4, labelFit: 0.7,
  wordPower: 2, refBridge: 2.5, refSteep: 0.3, phraseBridge: 0.8, lengthPower: 0.25, chance: 0.05,
  neighbour: 0.6, tag: 0.3, unwritten: 0.3, source: 0.6, mention: 1.5, likeness: 3, bridge: 0.3,
  partners: 8, starts: 300, crowd: 0.97, closest: 7, mentionPower: 1, keyPower: 0.25, second: 2,
  topicPrior: 0.5, topicFull: 2, tagBridge: 0.8, usualWords: 40, degPower: 0.2, longPower: 0.3, bare: 0.5, fullPassage: 5,
  via: 1.5, fame: 0.3, fameCap: 40, unbridged: 0, tiny: 20, fullBridge: 1.3, gatePower: 1, least: 0.2, half: 0.7, mentionBridge: 2, trustWords: 15,
};
