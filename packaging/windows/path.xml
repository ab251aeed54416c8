<!-- Adds the installation folder to the PATH, until it is uninstalled. -->
<ComponentGroup Id="FragmentOsCondition">
  <Component Id="ConsultOnPath" Directory="INSTALLDIR" Guid="b3f1c6a2-48de-4f0b-9c35-7a2e91d05e84" KeyPath="yes">
    <CreateFolder/>
    <Environment Id="ConsultOnPath" Name="PATH" Value="[INSTALLDIR]" Action="set" Part="last" System="yes" Permanent="no"/>
  </Component>
</ComponentGroup>
