import { type DataNode, type MapEntry, walkData } from './data.js';

export interface DuplicateKey {
  readonly first: MapEntry;
  readonly repeat: MapEntry;
}

export function duplicateKeys(root: DataNode | undefined): DuplicateKey[] {
  // Keyed by the repeat, because an alias makes the walk meet the same map again.
  const duplicates = new Map<MapEntry, DuplicateKey>();
  walkData(root, (node) => {
    if (node.type !== 'map' || node.entries.length < 2) return;
    const seen = new Map<string, MapEntry>();
    for (const entry of node.entries) {
      const first = seen.get(entry.key);
      if (first) duplicates.set(entry, { first, repeat: entry });
      else seen.set(entry.key, entry);
    }
  });
  return [...duplicates.values()];
}
