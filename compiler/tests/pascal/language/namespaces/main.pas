{ Units that are found in the command line's namespaces, and without being named. }
//~ flags: -FNShared -FNShop -FaEarly
program Shop.Main;

uses
  Orders, Tools;

begin
  WriteLn(Orders.Name, Shop.Orders.Name, Tools.Name, Shared.Tools.Name, First); //~ prints: oott1
end.
