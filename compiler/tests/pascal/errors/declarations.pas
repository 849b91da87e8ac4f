{ Independent mistakes in declarations are all reported. }
{$mode objfpc}
type
  TEmpty = 5..1; //~ error: this range is empty
  TLarge = set of Word; //~ error: ordinals in 0..255
  PLost = ^TLost; //~ error: unknown type `TLost`
  TSelf = record Inner: TSelf; end; //~ error: not completely defined
  TSealed = class sealed procedure Run; virtual; final; end;
  THeir = class(TSealed) end; //~ error: is sealed
  TOdd = class
    procedure Missing; //~ error: `Missing` has no body
    procedure Nothing; override; abstract; //~ error: no ancestor has a virtual `Nothing`
    property Value: Char read Missing; //~ error: fits this property
  end;
  IRunner = interface procedure Run; end;
  TPartial = class(TInterfacedObject, IRunner) end; //~ error: no method implements
  generic TOwner<T: class> = class end;
  TOfNumber = specialize TOwner<Byte>; //~ error: does not meet the constraints
const
  Few: array[1..3] of Byte = (1, 2); //~ error: expected 3 elements
  Zero = 1 div 0; //~ error: division by zero
var
  Twice, Twice: Byte; //~ error: already declared
  Broken: 1 Byte; //~ error: expected `..`
  Late: Byte = Twice; //~ error: expected a constant

procedure TSealed.Run; begin end;
procedure Same(A: Byte); begin end;
procedure Same(B: Byte); begin end; //~ error: already declared with these parameters
operator + (A, B: Byte): Byte; begin end; //~ error: built in
begin
end.
