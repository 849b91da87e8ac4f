unit Shared.Tools;

interface

const
  Name = 't';

implementation

end.
