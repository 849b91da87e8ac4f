{ The kinds of hash map. One table serves for all, and hashes in its own way whatever the factory. }

  TOpenAddressing<TKey, TValue, TFactory, TProbes> =
    class(TCustomDictionary<TKey, TValue, TFactory>)
  public
    constructor Create(ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>); override;
      overload;
  end;

  TOpenAddressingLP<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressing<TKey, TValue, TFactory, TProbes>);

  TObjectOpenAddressingLP<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressingLP<TKey, TValue, TFactory, TProbes>)
    constructor Create(AOwnerships: TDictionaryOwnerships; ACapacity: SizeInt = 0;
      const AComparer: IEqualityComparer<TKey> = nil); overload;
    constructor Create(AOwnerships: TDictionaryOwnerships;
      const AComparer: IEqualityComparer<TKey>); overload;
  end;

  { A removal leaves no tombstone. }
  TOpenAddressingTombstones<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressing<TKey, TValue, TFactory, TProbes>)
  const
    TombstonesCount = SizeInt(0);
  public
    procedure ClearTombstones; virtual;
  end;

  TOpenAddressingSH<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressingTombstones<TKey, TValue, TFactory, TProbes>);
  TOpenAddressingQP<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressingSH<TKey, TValue, TFactory, TProbes>);
  TOpenAddressingDH<TKey, TValue, TFactory, TProbes> =
    class(TOpenAddressingTombstones<TKey, TValue, TFactory, TProbes>);

  { No key ever waits in a queue. }
  TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings> =
    class(TCustomDictionary<TKey, TValue, TFactory>)
  const
    QueueCount = SizeInt(0);
  public
    constructor Create(ACapacity: SizeInt; const AComparer: IEqualityComparer<TKey>); override;
      overload;
    constructor Create(ACapacity: SizeInt; const AComparer: IExtendedEqualityComparer<TKey>);
      virtual; overload;
  end;

  TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TSettings>)
    constructor Create(AOwnerships: TDictionaryOwnerships; ACapacity: SizeInt = 0;
      const AComparer: IEqualityComparer<TKey> = nil); overload;
    constructor Create(AOwnerships: TDictionaryOwnerships;
      const AComparer: IEqualityComparer<TKey>); overload;
  end;

  TOpenAddressingLP<TKey, TValue, TFactory> =
    class(TOpenAddressingLP<TKey, TValue, TFactory, TLinearProbing>);
  TOpenAddressingLP<TKey, TValue> =
    class(TOpenAddressingLP<TKey, TValue, TDefaultHashFactory, TLinearProbing>);
  TObjectOpenAddressingLP<TKey, TValue, TFactory> =
    class(TObjectOpenAddressingLP<TKey, TValue, TFactory, TLinearProbing>);
  TObjectOpenAddressingLP<TKey, TValue> =
    class(TObjectOpenAddressingLP<TKey, TValue, TDefaultHashFactory, TLinearProbing>);
  TOpenAddressingLPT<TKey, TValue, TFactory> =
    class(TOpenAddressingSH<TKey, TValue, TFactory, TLinearProbing>);
  TOpenAddressingLPT<TKey, TValue> =
    class(TOpenAddressingSH<TKey, TValue, TDefaultHashFactory, TLinearProbing>);
  TOpenAddressingQP<TKey, TValue, TFactory> =
    class(TOpenAddressingQP<TKey, TValue, TFactory, TQuadraticProbing>);
  TOpenAddressingQP<TKey, TValue> =
    class(TOpenAddressingQP<TKey, TValue, TDefaultHashFactory, TQuadraticProbing>);
  TOpenAddressingDH<TKey, TValue, TFactory> =
    class(TOpenAddressingDH<TKey, TValue, TFactory, TDoubleHashing>);
  TOpenAddressingDH<TKey, TValue> =
    class(TOpenAddressingDH<TKey, TValue, TDefaultHashFactory, TDoubleHashing>);
  TCuckooD2<TKey, TValue, TFactory> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TDeamortizedCuckooHashingCfg_D2>);
  TCuckooD2<TKey, TValue> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D2>);
  TCuckooD4<TKey, TValue, TFactory> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TDeamortizedCuckooHashingCfg_D4>);
  TCuckooD4<TKey, TValue> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D4>);
  TCuckooD6<TKey, TValue, TFactory> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TFactory, TDeamortizedCuckooHashingCfg_D6>);
  TCuckooD6<TKey, TValue> =
    class(TDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D6>);
  TObjectCuckooD2<TKey, TValue, TFactory> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory,
      TDeamortizedCuckooHashingCfg_D2>);
  TObjectCuckooD2<TKey, TValue> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D2>);
  TObjectCuckooD4<TKey, TValue, TFactory> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory,
      TDeamortizedCuckooHashingCfg_D4>);
  TObjectCuckooD4<TKey, TValue> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D4>);
  TObjectCuckooD6<TKey, TValue, TFactory> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TFactory,
      TDeamortizedCuckooHashingCfg_D6>);
  TObjectCuckooD6<TKey, TValue> =
    class(TObjectDeamortizedDArrayCuckooMap<TKey, TValue, TDefaultHashFactory,
      TDeamortizedCuckooHashingCfg_D6>);

  TDictionary<TKey, TValue> = class(TOpenAddressingLP<TKey, TValue>);
  TObjectDictionary<TKey, TValue> = class(TObjectOpenAddressingLP<TKey, TValue>);
  TFastHashMap<TKey, TValue> = class(TCuckooD2<TKey, TValue>);
  TFastObjectHashMap<TKey, TValue> = class(TObjectCuckooD2<TKey, TValue>);
  THashMap<TKey, TValue> = class(TCuckooD4<TKey, TValue>);
  TObjectHashMap<TKey, TValue> = class(TObjectCuckooD4<TKey, TValue>);
